"""``hatred course``: the three-week unit, written out as an nbgrader course."""
