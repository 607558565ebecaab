"""The house rules, the list of prizes, and a group's own words."""
