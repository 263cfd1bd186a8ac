"""What graph-tool adds: layouts, caves, exports, and an independent check of our measures."""
