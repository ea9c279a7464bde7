// Package lab is the eh-lab command as a library, so that an encoding or a pass in a module of its
// own gets every command, the fuzzer, the matrices and the reports:
//
//	func main() { lab.Main(myEncoding{}) }
package lab

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"ehlab/internal/base/shell"
	"ehlab/internal/cli"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
)

// Main runs the command line and exits. The extra encodings can be named wherever a built-in one
// can, and join the default ones where none is named.
func Main(extra ...eh.Encoding) { MainWith(Extensions{Encodings: extra}) }

// Extensions is what a module adds to the lab.
type Extensions struct {
	Encodings []eh.Encoding
	// Passes run only where they are named: in probe, under --with, and in a variant's with.
	Passes []pass.Pass
}

// MainWith is Main for a module that brings passes too.
func MainWith(x Extensions) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // the first signal saves what has been measured, and a second ends at once
	shell.Name = shell.StartedBy(os.Args[0])
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr, x.Encodings, x.Passes))
}
