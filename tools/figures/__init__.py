"""Measures the figures in the docs, a group at a time, and writes each group's table into its place there."""
