# The base of every site build. The home's mkdocs.yml is laid over it, and Digest adds docs_dir, site_dir and site_url.
site_name: Digest
# The default, `site`, would wipe this project's static source.
site_dir: build/site
theme:
  name: material
  custom_dir: site/overrides
  font: false # web fonts would come from another host
# Digest has its own search, in parts that a day touches few of.
plugins: []
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - tables
  - toc
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
exclude_docs: |
  assets/javascripts/
  *.map
