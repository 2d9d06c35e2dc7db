"""The HTTP edge: `schemas` read requests and document answers, `views` write answers, `routes` join them."""
