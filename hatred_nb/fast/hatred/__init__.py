"""The hatred style: its simulator, its search, and the policy that the search plays out."""
