"""Life beside its peers, in one run. Every comparison first checks that the results agree."""
