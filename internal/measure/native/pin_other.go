//go:build !linux

package native

import "errors"

func pin(int) error { return errors.ErrUnsupported }
