"""Pages draw by returning a scene, a plain value. Nothing here knows Kivy, a browser or any one game."""
