package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/module"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/scaffold"
)

type initOptions struct {
	spec, mapping, name, module string
	allowRefs                   []string
	skipDocs                    bool
}

func (o *initOptions) addInferFlags(command *cobra.Command) {
	command.Flags().StringVar(&o.name, "name", "", "the provider's name, which starts every resource's")
	command.Flags().StringArrayVar(&o.allowRefs, "allow-ref", nil, "a `folder` or URL prefix outside the spec's folder that $ref may reach")
}

func (o *initOptions) checkName() error {
	if o.name != "" && !model.ValidName(o.name) {
		return usageError{fmt.Errorf("--name %q: use lower-case letters and digits, with a letter first", o.name)}
	}
	return nil
}

func (a *App) initCommand() *cobra.Command {
	var options initOptions
	command := &cobra.Command{
		Use: "init DIR --spec FILE", Short: "Make a stand-alone provider repository, and generate it", Args: cobra.ExactArgs(1),
		RunE: run(func(ctx context.Context, arguments []string) error { return a.init(ctx, arguments[0], options) }),
	}
	options.addInferFlags(command)
	command.Flags().StringVar(&options.spec, "spec", "", "the OpenAPI `file`")
	command.Flags().StringVar(&options.mapping, "mapping", "", "the mapping `file`, ours or HashiCorp's (default: inferred)")
	command.Flags().StringVar(&options.module, "module", "", "the Go module's `path` (default: terraform-provider-NAME)")
	command.Flags().BoolVar(&options.skipDocs, "skip-docs", false, "write code only, and compile nothing")
	_ = command.MarkFlagRequired("spec") // it was defined just above
	return command
}

func (a *App) init(ctx context.Context, folder string, options initOptions) error {
	if err := options.checkName(); err != nil {
		return err
	}
	if err := module.CheckImportPath(cmp.Or(options.module, "default")); err != nil {
		return usageError{fmt.Errorf("--module: %w", err)}
	}
	if err := scaffold.CheckEmpty(folder); err != nil {
		return err
	}
	files, err := generate.Interruptibly(ctx, func() (project.Files, error) { return a.repository(folder, options) })
	if err != nil {
		return err
	}
	undo, err := scaffold.Write(folder, files)
	if err != nil {
		return err
	}
	a.mapping = filepath.Join(folder, "spec", "mapping.yaml")
	if err := a.generateAll(ctx, generateOptions{skipDocs: options.skipDocs}); err != nil {
		undo()
		return err
	}
	if err := scaffold.ShowExample(folder); err != nil {
		undo()
		return err
	}
	a.logf("Next: review %s. In %s, tfsmith verify --endpoint URL --fix corrects it from a test server, and make install installs the provider", a.mapping, folder)
	return nil
}

// repository is the files of a new repository, other than the generated ones.
func (a *App) repository(folder string, options initOptions) (project.Files, error) {
	copySpec := a.withInferredMapping
	if options.mapping != "" {
		copySpec = a.withGivenMapping
	}
	copied, p, err := copySpec(folder, options)
	if err != nil {
		return nil, err
	}
	p.Module = cmp.Or(options.module, "terraform-provider-"+p.Name)
	p.Address = cmp.Or(p.Address, "registry.terraform.io/"+p.Name+"/"+p.Name)
	p.Generator = project.VersionOf(a.Version)
	files, err := scaffold.Files(p)
	maps.Copy(files, copied.Files)
	return files, err
}

func (a *App) withGivenMapping(_ string, options initOptions) (scaffold.SpecCopy, scaffold.Project, error) {
	// Its warnings come later, with their place in the new repository.
	in, err := generate.Load(options.mapping, options.spec, &diag.List{})
	if err != nil {
		return scaffold.SpecCopy{}, scaffold.Project{}, err
	}
	copied, err := scaffold.CopySpec(in.Spec.Files)
	if err == nil {
		copied.Files[path.Join("spec", offeredName)] = offeredText(in.Spec)
		err = copied.AddMapping(options.mapping, in.Mapping, in.Others, options.name)
	}
	return copied, scaffold.Project{Name: cmp.Or(options.name, in.Model.Name), Address: in.Mapping.Provider.Address.Value}, err
}

func (a *App) withInferredMapping(folder string, options initOptions) (scaffold.SpecCopy, scaffold.Project, error) {
	spec, err := load.Spec(options.spec, load.Options{AllowRefs: options.allowRefs})
	if err != nil {
		return scaffold.SpecCopy{}, scaffold.Project{}, err
	}
	copied, err := scaffold.CopySpec(spec.Files)
	if err != nil {
		return copied, scaffold.Project{}, err
	}
	inferred := infer.Options{Name: cmp.Or(options.name, infer.Name(spec))}
	if name, ok := strings.CutPrefix(filepath.Base(folder), "terraform-provider-"); ok && options.name == "" && model.ValidName(name) {
		inferred.Name = name
	}
	if urls := slices.DeleteFunc(options.allowRefs, func(allowed string) bool { return !strings.Contains(allowed, "://") }); len(urls) > 0 {
		inferred.AllowRefs = urls
	}
	if copied.Nested {
		inferred.AllowRefs = append(inferred.AllowRefs, ".")
	}
	if !copied.Usual() {
		inferred.File = copied.Main
	}
	copied.Files[project.NewMarker] = []byte("While this file is here, tfsmith verify --fix takes the provider to have no users.\n")
	copied.Files[path.Join("spec", offeredName)] = offeredText(spec)
	copied.Files["spec/mapping.yaml"], err = a.infer(spec, inferred)
	return copied, scaffold.Project{Name: inferred.Name}, err
}
