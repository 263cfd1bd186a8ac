"""Each stage timed beside its fastest peer. Run with scripts/bench."""
