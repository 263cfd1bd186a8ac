"""Every setting of a study, with its type, default and meaning."""
