package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"ehlab/internal/base/shell"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
)

var encodingsLine = regexp.MustCompile(`(?m)^encodings: \[.*\]`)

func (a *app) initialize() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a commented exp.yaml that holds the defaults",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path := append(args, config.FileName)[0]
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s already exists, and is left as it is", path)
			} else if err != nil {
				return err
			}
			all := "encodings: [" + strings.Join(catalog.Names(a.known.All()), ", ") + "]"
			_, err = file.WriteString(encodingsLine.ReplaceAllLiteralString(config.Default, all))
			if err = errors.Join(err, file.Close()); err != nil {
				return errors.Join(err, os.Remove(path))
			}
			a.say("Wrote %s. Run it with: %s", path, shell.Lab("run", "--config", path))
			return nil
		},
	}
}
