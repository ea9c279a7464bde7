package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
)

// Pack puts a value in a page as the base64 of the gzip of its JSON, for the script's unpack(name).
func Pack[T any](name string, value T) (template.HTML, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	err := errors.Join(encoder.Encode(value), w.Close())
	return Packed(name, base64.StdEncoding.AppendEncode(nil, packed.Bytes())), err
}

// Packed is Pack for a value that has that form already. The name is ours, never a user's.
func Packed(name string, packed []byte) template.HTML {
	return template.HTML(`<template id="packed-` + name + `">` + template.HTMLEscapeString(string(packed)) + "</template>\n")
}
