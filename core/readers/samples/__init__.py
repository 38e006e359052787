"""From a table as it was written to samples × measurements: roles, orientation and sample sheets."""
