"""What the browser and the device provide, behind plain Python."""
