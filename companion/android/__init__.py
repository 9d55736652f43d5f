"""What only Android needs. Tested against Java stand-ins by `.ci/android`, and never yet on a device."""
