"""A one-node SLURM on loopback, which lives as long as a `with` block."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.workflow.studies import wait_for

# Job steps do not see SLURM_CONF, so the file has to lie at Debian's default place.
CONFIG = Path("/etc/slurm/slurm.conf")
PROGRAMS = ["munged", "slurmctld", "slurmd", "sbatch"]
# The node claims to be large enough for the profiles as they are.
TEMPLATE = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
MinJobAge=3600
ReturnToService=2
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
NodeName={host} NodeAddr=127.0.0.1 CPUs=16 RealMemory=64000
PartitionName=main Nodes=ALL Default=YES State=UP
"""


class ExistingSlurmError(Exception):
    pass


def refuse_existing(config):
    signs = [str(config)] if os.path.lexists(config) else []
    signs += [name for name in ("SLURM_CONF", "SLURM_CONF_SERVER") if name in os.environ]
    daemons = {"slurmctld", "slurmd", "slurmdbd", "sackd"}
    signs += daemons & {process.info["name"] for process in psutil.process_iter(["name"])}
    if signs:
        raise ExistingSlurmError(f"this machine already has a SLURM set-up: {', '.join(signs)}")


@contextmanager
def one_node_slurm(config=CONFIG):
    refuse_existing(config)
    assert all(map(shutil.which, PROGRAMS)), f"needs {PROGRAMS} on the path"
    assert os.geteuid() == 0, "needs root"
    with ExitStack() as undo:
        # Python would die of SIGTERM without leaving this block.
        before = signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
        undo.callback(signal.signal, signal.SIGTERM, before)
        folder = Path(undo.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        folder.chmod(0o755)
        with config.open("x") as file:
            undo.callback(config.unlink)
            host = socket.gethostname().split(".")[0]
            file.write(TEMPLATE.format(host=host, folder=folder, ports=free_ports()))

        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(os.urandom(128))
        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        undo.enter_context(daemon("munged", "-F", f"--socket={folder}/munge.socket", *files))
        wait_for((folder / "munge.socket").exists, seconds=60)
        undo.enter_context(daemon("slurmctld", "-D"))
        undo.enter_context(daemon("slurmd", "-D"))
        wait_for(lambda: ask("sinfo", "--format=%T") == ["idle"], seconds=120)
        undo.callback(cancel_jobs)
        yield


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


@contextmanager
def daemon(*command):
    with subprocess.Popen(command) as process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


def ask(*command):
    answer = subprocess.run([*command, "--noheader"], capture_output=True, text=True)
    return answer.stdout.splitlines()


def cancel_jobs():
    if jobs := ask("squeue", "--format=%i"):
        subprocess.run(["scancel", *jobs])
        wait_for(lambda: not ask("squeue", "--format=%i"), seconds=120)
