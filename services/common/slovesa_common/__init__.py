"""What both services share: letters, problems, health, logs, metrics and the OpenAPI set-up."""
