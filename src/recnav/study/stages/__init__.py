"""What the rules call: one function per rule, under the rule's name. Paths in, paths out."""
