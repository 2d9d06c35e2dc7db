# For openapi-python-client, which has no reader for a picture.
content_type_overrides:
  image/svg+xml: text/plain
