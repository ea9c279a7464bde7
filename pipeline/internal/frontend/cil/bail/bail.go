// Package bail carries an error from deep inside the importer to its entry points, as go/parser
// does. Nearly every read of an assembly can fail, and none of the readers can do anything about it.
package bail

import (
	"errors"
	"fmt"
)

// ErrInternal marks a bug in the importer, as opposed to a fault in its input.
var ErrInternal = errors.New("internal error in the importer")

type failure struct{ err error }

// Out abandons the work under the nearest Run.
func Out(format string, args ...any) {
	panic(failure{fmt.Errorf(format, args...)})
}

// Run calls work, and returns the error that it bailed out with. Any other panic gives ErrInternal.
func Run(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.err
		default:
			err = fmt.Errorf("%w: %v", ErrInternal, cause)
		}
	}()
	work()
	return nil
}
