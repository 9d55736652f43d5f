"""Training and export. The only place that imports torch or Ultralytics."""
