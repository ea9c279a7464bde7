#import "data.typ": *

= What follows

#let whole-libraries = excess(cloned, "libraries", "compile_time", "unwindedge")

These runs settle what the designs cost.
An edge from each instruction takes about #percent(whole-libraries) more compile time on whole libraries, and should not be expected to give faster code in real programs.
They do not settle which graph is safest for passes that know nothing of handlers (@restating).
