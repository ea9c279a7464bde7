package check

import "errors"

// ErrGaveUp is wrapped by the error of a checker that met its own limit. The code may well be right.
var ErrGaveUp = errors.New("cannot check the allocation")
