"""Renders the archive as a site, feeds and email. It decides nothing. `build.build_site` is the way in."""
