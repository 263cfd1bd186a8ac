"""Files by URL or path, fetched politely and only once."""
