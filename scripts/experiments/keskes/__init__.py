"""The system and the experiments of Keskes, Benamara and Belguith (2014)."""
