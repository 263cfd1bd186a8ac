"""What `import recnav` offers to notebooks and scripts. Each argument is checked here."""
