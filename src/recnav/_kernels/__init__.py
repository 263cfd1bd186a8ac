"""How loops are compiled, and the randomness, threads and vector instructions that they use."""
