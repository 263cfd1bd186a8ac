from recnav.study.runner.console import Brief

# A dry run is there to list the jobs and their reasons, and a node's log should be whole.
if workflow.is_main_process and not (
    workflow.output_settings.dryrun or workflow.output_settings.verbose
):
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(Brief(handler))
