"""Sphinx's settings for the site."""
project = "ez"
extensions = ["myst_parser"]
myst_heading_anchors = 3
html_theme = "furo"
html_title = "ez"
html_show_copyright = False
html_copy_source = False
