"""The one line that whoever runs the site can put on every page."""
