"""Arrays in, SVG out. Nothing here knows a network or a widget."""
