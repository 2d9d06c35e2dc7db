"""The shapes of requests and answers. A request loads straight into the values of the rules."""
