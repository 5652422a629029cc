"""From word pairs to processes: an ending that is lost, suffixes, and changes to the stem."""
