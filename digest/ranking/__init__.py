"""Which papers suit the digest or one reader, why, and in what order an edition shows them."""
