"""TID: imports that a project bans."""
