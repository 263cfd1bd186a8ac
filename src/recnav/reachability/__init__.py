"""What a network's structure lets a visitor reach."""
