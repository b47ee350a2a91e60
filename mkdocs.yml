# The base of every site build. Digest adds docs_dir, site_dir and site_url.
site_name: Digest
# The default, `site`, would wipe this project's static source.
site_dir: build/site
strict: true
theme:
  name: material
  custom_dir: site/overrides
  font: false # web fonts would come from another host
# Digest has its own search, in parts that a day touches few of.
plugins: []
exclude_docs: |
  assets/javascripts/
  *.map
