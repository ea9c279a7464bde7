package main

import (
	"testing"

	"ehlab/reprs/conformance"
)

func TestConformance(t *testing.T) { conformance.Run(t, Encoding{}) } // ehlab/reprs/conformance
