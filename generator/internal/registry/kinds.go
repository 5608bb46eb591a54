package registry

import (
	"iter"
	"path"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// kind is a kind of page, with the names that tfplugindocs and Terraform give it.
type kind struct {
	title, folder, file, keyword string
	// needs says which versions of the CLIs have the kind, unless all do.
	needs string
	// use says how to run a block that no plan runs by itself.
	use string
	// inConfig puts the arguments into a config block, and namesProvider adds the provider argument.
	inConfig, namesProvider bool
	// add puts a block where terraform providers schema has it.
	add func(to *tfjson.ProviderSchema, name string, block *tfjson.SchemaBlock)
}

const needsRecentTerraform = "This needs Terraform 1.14 or later. OpenTofu 1.11 does not have it."

var kinds = map[description.Kind]kind{
	description.ResourceKind: {
		title: "Resource", folder: "resources", file: "resource.tf", keyword: "resource",
		add: func(to *tfjson.ProviderSchema, name string, block *tfjson.SchemaBlock) {
			put(&to.ResourceSchemas, name, &tfjson.Schema{Block: block})
		},
	},
	description.DataSourceKind: {
		title: "Data Source", folder: "data-sources", file: "data-source.tf", keyword: "data",
		add: func(to *tfjson.ProviderSchema, name string, block *tfjson.SchemaBlock) {
			put(&to.DataSourceSchemas, name, &tfjson.Schema{Block: block})
		},
	},
	description.ListKind: {
		title: "List Resource", folder: "list-resources", file: "list-resource.tfquery.hcl", keyword: "list",
		needs: needsRecentTerraform, inConfig: true, namesProvider: true,
		use: "Put the block in a file whose name ends in `.tfquery.hcl`, and run `terraform query`.",
		add: func(to *tfjson.ProviderSchema, name string, block *tfjson.SchemaBlock) {
			put(&to.ListResourceSchemas, name, &tfjson.Schema{Block: block})
		},
	},
	description.EphemeralKind: {
		title: "Ephemeral Resource", folder: "ephemeral-resources", file: "ephemeral-resource.tf", keyword: "ephemeral",
		needs: "This needs Terraform 1.10 or OpenTofu 1.11, or later. Its values reach neither plan nor state.",
		add: func(to *tfjson.ProviderSchema, name string, block *tfjson.SchemaBlock) {
			put(&to.EphemeralResourceSchemas, name, &tfjson.Schema{Block: block})
		},
	},
	description.ActionKind: {
		title: "Action", folder: "actions", file: "action.tf", keyword: "action", needs: needsRecentTerraform, inConfig: true,
		use: "Run the action with `terraform apply -invoke=action.TYPE.example`, or from an `action_trigger` in a resource's `lifecycle` block.",
		add: func(to *tfjson.ProviderSchema, name string, block *tfjson.SchemaBlock) {
			put(&to.ActionSchemas, name, &tfjson.ActionSchema{Block: block})
		},
	},
}

func put[S any](schemas *map[string]S, name string, schema S) {
	if *schemas == nil {
		*schemas = map[string]S{}
	}
	(*schemas)[name] = schema
}

func (k kind) example(p *description.Provider, b *description.Block) string {
	return path.Join("examples", k.folder, p.TypeName(b), k.file)
}

// blocksOf gives each block that has a page, with its kind.
func blocksOf(p *description.Provider) iter.Seq2[kind, *description.Block] {
	return func(yield func(kind, *description.Block) bool) {
		for _, name := range description.Kinds() {
			for _, b := range p.Blocks(name) {
				if !yield(kinds[name], b) {
					return
				}
			}
		}
	}
}
