package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/base/suggest"
	"ehlab/internal/spec"
	"ehlab/pipeline"
)

// DotNet names .NET as a peer, and its class library as a corpus.
const DotNet = "dotnet"

// MaxSamples bounds the samples key.
const MaxSamples = 10_000

// validate checks the values, and gives names their known spelling.
func (c *Config) validate(names Names) error {
	require := func(key string, ok bool, what string) error {
		if ok {
			return nil
		}
		return c.At(key, errors.New(what))
	}
	if len(c.Variants) == 0 {
		c.Variants = []spec.Variant{{Name: "default"}}
	}
	return cmp.Or(
		require("encodings", len(c.Encodings) > 0, "name at least one encoding"),
		c.pick("encodings", "encoding", c.Encodings, names.Encodings),
		c.pick("peers", "peer", c.Peers, []string{DotNet}),
		c.validateWorkloads(),
		c.validateVariants(names),
		require("samples", c.Samples >= 1 && c.Samples <= MaxSamples, fmt.Sprintf("must be from 1 to %d", MaxSamples)),
		c.At("weights", c.Weights.Validate()),
		c.At("margin", spec.CheckAmount(c.Margin)),
		require("fuzz.count", c.Fuzz.Count >= 0, "must not be negative"),
		require("fuzz.time", c.Fuzz.Time > 0, "must be positive; a count of 0 turns fuzzing off"),
		require("limits.time", c.Limits.Time > 0, "must be positive"),
		require("limits.output_bytes", c.Limits.OutputBytes > 0, "must be positive"),
		require("limits.heap_bytes", c.Limits.HeapBytes >= pipeline.MinHeapLimit && c.Limits.HeapBytes <= pipeline.MaxHeapLimit,
			fmt.Sprintf("must be from %d to %d", pipeline.MinHeapLimit, pipeline.MaxHeapLimit)),
	)
}

func (c *Config) validateVariants(names Names) error {
	for i := range c.Variants {
		v, key := &c.Variants[i], Item("variants", i)
		if strings.TrimSpace(v.Name) == "" {
			return c.At(key, errors.New("the variant needs a name"))
		}
		if slices.ContainsFunc(c.Variants[:i], func(earlier spec.Variant) bool { return earlier.Name == v.Name }) {
			return c.At(key+".name", fmt.Errorf("two variants are named %q", v.Name))
		}
		if err := c.validateVariant(key, v, names); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) validateVariant(key string, v *spec.Variant, names Names) error {
	err := cmp.Or(
		c.pick(key+".skip", "pass", v.Skip, names.Passes),
		c.pick(key+".without", "safeguard", v.Without, names.Safeguards),
		c.pick(key+".with", "pass", v.With, names.With),
	)
	if err != nil {
		return err
	}
	v.Regions = cmp.Or(v.Regions, spec.Stored)
	if setting, err := v.Respell(); err != nil {
		return c.At(key+"."+setting, err)
	}
	if v.Blind && len(v.Without) > 0 {
		return c.At(key+".without", errors.New("a blind variant asks no safeguard, so this would have no effect"))
	}
	if v.CloneLimit != "" && slices.Contains(v.Skip, "clone-finally") {
		return c.At(key+".clone_limit", errors.New("the variant skips clone-finally, so a limit would have no effect"))
	}
	return nil
}

func (c *Config) validateWorkloads() error {
	for i, w := range c.Workloads {
		if strings.TrimSpace(w.Path) == "" {
			return c.At(Item("workloads", i), errors.New("the workload needs a path or a name"))
		}
	}
	return nil
}

// pick replaces each item of a list with its known spelling.
func (c *Config) pick(key, kind string, list, known []string) error {
	for i, name := range list {
		var err error
		if list[i], err = suggest.Pick(kind, name, known); err != nil {
			return c.At(Item(key, i), err)
		}
		if slices.Contains(list[:i], list[i]) {
			return c.At(Item(key, i), fmt.Errorf("the %s %s is listed twice", kind, list[i]))
		}
	}
	return nil
}
