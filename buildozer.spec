[app]
title = Tableside
package.name = tableside
package.domain = org.tableside
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/companion/__init__.py

source.dir = .
source.include_exts = py,onnx,ogg,png,txt
source.exclude_dirs = bin,datasets,dist,docs,tests,tools,models/checkpoints,vision/training
source.exclude_patterns = play.py
requirements = python3,kivy,numpy,opencv,sqlite3,platformdirs,pyjnius,android

icon.filename = %(source.dir)s/companion/ui/icon.png
presplash.filename = %(source.dir)s/companion/ui/icon.png
android.presplash_color = #124030
orientation = landscape,landscape-reverse,portrait,portrait-reverse
android.manifest.orientation = fullUser
fullscreen = 1

# INTERNET is only for a stream on the local network.
android.permissions = CAMERA,WAKE_LOCK,INTERNET
android.wakelock = True
android.minapi = 24
android.archs = arm64-v8a
android.accept_sdk_license = True
android.allow_backup = False

[buildozer]
log_level = 1
