"""What every section and format of the card shares: wording, cells, tables and panels."""
