from .. import results

results.main("papers")
