"""Between a rule and its stage: worker processes, and stamps that say what is current."""
