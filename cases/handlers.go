package cases

import "embed"

// Handlers holds the cases that are about exception handling, as NAME.cs and NAME.dll, so that
// `eh-lab probe` needs neither this folder nor the .NET SDK.
//
//go:embed core/*.cs core/*.dll bugs/*.cs bugs/*.dll everyday/*.cs everyday/*.dll probes/*.cs probes/*.dll
var Handlers embed.FS
