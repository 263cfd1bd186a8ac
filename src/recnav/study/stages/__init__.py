"""What the rules call: one module a rule, paths in and paths out."""
