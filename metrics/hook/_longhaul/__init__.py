"""The patches that sitecustomize applies, one module for each kind of library."""
