<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for path, changed in pages %}
<url><loc>{{ url }}{{ path | urlencode }}</loc>{% if changed %}<lastmod>{{ changed }}</lastmod>{% endif %}</url>
{% endfor %}
</urlset>
