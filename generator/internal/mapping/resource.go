package mapping

import "github.com/tfsmith/tfsmith/generator/internal/diag"

// Common has the keys that blocks of every kind share.
type Common struct {
	API         Text   `key:"api" doc:"One of apis, which all operations here call unless they name another."`
	Description Text   `key:"description" doc:"For the docs."`
	Subcategory Text   `key:"subcategory" doc:"The group in the registry's navigation."`
	Rules       []Rule `key:"rules" doc:"Constraints between attributes."`
	Schema      Schema `key:"schema" doc:"Changes to the attributes."`
}

// Resource maps a managed resource.
type Resource struct {
	Pos    diag.Pos
	Create Step       `key:"create" doc:"Required, unless custom."`
	Read   Step       `key:"read" doc:"Required, unless custom."`
	Update Step       `key:"update" doc:"Without it, every change replaces the object."`
	Delete Step       `key:"delete" doc:"Without it, destroy forgets the object with a warning."`
	List   *Operation `key:"list" doc:"Lists the objects, for terraform query, lookup and absence.confirm."`
	Common
	Deprecated        Text        `key:"deprecated" doc:"A warning for those who still use the resource."`
	Identity          []Text      `key:"identity" doc:"Property paths that make up the import id."`
	ID                Text        `key:"id" doc:"Adds the attribute id: text with property paths in braces, such as zones/{zone}/disks/{name}."`
	ImportID          Text        `key:"import_id" doc:"The form of the import id, written as id is. Default: id if that has the whole identity, and else the identity joined by slashes."`
	SchemaVersion     Count       `key:"schema_version" doc:"The schema version that the provider which is taken over has for this resource."`
	MovedFrom         []Text      `key:"moved_from" doc:"Types of resource, with their provider's prefix, whose state a moved block can bring here."`
	Singleton         Flag        `key:"singleton" doc:"The object always exists, and create overwrites it."`
	UpdateStyle       Text        `key:"update_style" enum:"full,merge_patch,json_patch" doc:"Of the first call. Default: by the media type, and then merge_patch for PATCH."`
	UpdateMask        *UpdateMask `key:"update_mask" doc:"Where the names of the changed properties go."`
	KeepsSecrets      Flag        `key:"keeps_secrets" doc:"The API keeps a secret that a whole write leaves out."`
	IdempotencyHeader Text        `key:"idempotency_header" doc:"A header that makes a create safe to repeat."`
	Serialize         Serialize   `key:"serialize" doc:"Property paths whose values writes queue on, or true for all writes."`
	RefreshFromList   Flag        `key:"refresh_from_list" doc:"The list holds whole objects, so a refresh reads them all from it."`
	Lookup            *Lookup     `key:"lookup" doc:"Finds an object by its name."`
	Parent            *Parent     `key:"parent" doc:"The resource that the objects live in."`
	Absence           Absence     `key:"absence" doc:"Which answers mean that the object is gone."`
	Task              *Task       `key:"task" doc:"The work that writes start."`
	Status            *Status     `key:"status" doc:"The object's own status."`
	Run               *Run        `key:"run" doc:"Marks an object that runs once, such as a job."`
	Lifecycle         Lifecycle   `key:"lifecycle" doc:"Arguments that control create and destroy."`
	Timeouts          Timeouts    `key:"timeouts" doc:"Default time limits."`
	Custom            Flag        `key:"custom" doc:"An overlay supplies the lifecycle."`
	Settings          Map[Text]   `key:"settings" doc:"Text values that only overlays read."`
}

// UpdateMask says where the names of the changed properties go.
type UpdateMask struct {
	Pos       diag.Pos
	Param     Text `key:"param" doc:"A query parameter."`
	Property  Text `key:"property" doc:"A property of the whole body."`
	SnakeCase Flag `key:"snake_case" doc:"Spells the names as protobuf field names."`
}

// Serialize is a boolean or a list of property paths.
type Serialize struct {
	All   Flag   `short:"true"`
	Paths []Text `short:"true"`
}

// Lookup finds an object by its name.
type Lookup struct {
	Pos        diag.Pos
	Attribute  Text       `key:"attribute,required" doc:"Property path of the name."`
	Within     []Text     `key:"within" doc:"Property paths of further values that a namesake shares."`
	Read       *Operation `key:"read" doc:"Reads one object by its name, in place of list."`
	Param      Text       `key:"param" doc:"A query parameter that narrows the list."`
	Template   Text       `key:"template" doc:"The parameter's value, with {} for the name."`
	IgnoreCase Flag       `key:"ignore_case" doc:"Names match in any case."`
	Unique     Flag       `key:"unique" doc:"Refuses to create a namesake. Default: true, unless the spec declares a 409 for the create."`
}

// Parent names the resource that objects live in.
type Parent struct {
	Pos        diag.Pos
	Resource   Text   `key:"resource,required" doc:"The parent resource."`
	Attributes []Text `key:"attributes" doc:"Property paths that hold the parent's identity."`
	ChildID    Text   `key:"child_id" doc:"Property path at which the parent names its only child."`
}

// Absence lists the answers to a read that mean the object is gone.
type Absence struct {
	Gone    []Refusal `key:"gone" doc:"Refusals that count at once. Default: 404 and 410."`
	Empty   Flag      `key:"empty" doc:"An answer without an object, or without a list, counts too."`
	Marker  Text      `key:"marker" doc:"Body path of a value that only a deleted object has."`
	Confirm []Count   `key:"confirm" doc:"Statuses that count once list or parent proves it."`
}

// Status describes an object's own status.
type Status struct {
	Attribute Text   `key:"attribute,required" doc:"Property path of the status."`
	Reason    Text   `key:"reason" doc:"Property path of the reason for a failure."`
	Ready     []Text `key:"ready,required" doc:"Values of an object that is ready."`
	Failed    []Text `key:"failed" doc:"Values of an object that has failed."`
	Suspended []Text `key:"suspended" doc:"Values of an object that is suspended."`
	Gone      []Text `key:"gone" doc:"Values of an object that is deleted."`
}

// Run marks an object that runs once.
type Run struct {
	Pos       diag.Pos
	Succeeded []Text `key:"succeeded,required" doc:"Statuses of a run that ended well."`
}

// Lifecycle switches on the arguments that control create and destroy.
type Lifecycle struct {
	Adopt            Flag       `key:"adopt" doc:"Adds adopt_existing_on_create. Needs lookup."`
	Keep             Flag       `key:"keep" doc:"Adds keep_on_destroy."`
	Suspend          *Operation `key:"suspend" doc:"Adds suspend_on_destroy."`
	Resume           *Operation `key:"resume" doc:"Resumes a suspended object that is adopted."`
	SuspendByDefault Flag       `key:"suspend_by_default" doc:"Destroy suspends, unless delete_on_destroy is set."`
	NeverReplace     Text       `key:"never_replace" doc:"A reason. Makes a replacement a plan error."`
	DeleteWarning    Text       `key:"delete_warning" doc:"What plans say of an object that destroy would delete."`
}

// Timeouts are default time limits.
type Timeouts struct {
	Create   Duration `key:"create" doc:"Such as 30m."`
	Update   Duration `key:"update" doc:"Such as 30m."`
	Delete   Duration `key:"delete" doc:"Such as 30m."`
	Argument Text     `key:"argument" doc:"The name of one argument that sets all three."`
	Read     Duration `key:"read" doc:"Such as 5m. It also adds read to the timeouts block."`
}

// Rule is one constraint between attributes.
type Rule struct {
	Pos          diag.Pos
	ExactlyOneOf []Text    `key:"exactly_one_of" doc:"Property paths of which one must be set."`
	AtMostOneOf  []Text    `key:"at_most_one_of" doc:"Property paths of which one may be set."`
	AtLeastOneOf []Text    `key:"at_least_one_of" doc:"Property paths of which one or more must be set."`
	Ascending    []Text    `key:"ascending" doc:"Numbers of which none is above the next."`
	Selects      Text      `key:"selects" doc:"A property whose value picks one of cases."`
	Cases        Map[Text] `key:"cases" doc:"Value to the property path that must then be set."`
	When         When      `key:"when" doc:"A property that is set, or properties with values. Goes with needs."`
	Needs        When      `key:"needs" doc:"The property that must then be set, or properties with the values that they must then have."`
}

// DataSource maps a data source.
type DataSource struct {
	Pos    diag.Pos
	Read   *Operation `key:"read,required" doc:"Its parameters become arguments."`
	List   *Operation `key:"list" doc:"With lookup, lets users give a name in place of the id."`
	Lookup *Lookup    `key:"lookup" doc:"Finds the object by name in list."`
	Common
	Deprecated Text `key:"deprecated" doc:"A warning for those who still use the data source."`
}

// Action maps an operation that users can invoke.
type Action struct {
	Pos      diag.Pos
	Call     *Operation `key:"call,required" doc:"Its parameters and its body become arguments."`
	Resource Text       `key:"resource" doc:"The resource acted on."`
	Until    []Text     `key:"until" doc:"Statuses of the object to wait for."`
	Common
}

// Schema changes the attributes that the spec gives.
type Schema struct {
	Ignores    []Text     `key:"ignores" doc:"Property paths to leave out."`
	Attributes Attributes `key:"attributes" doc:"Aliases, overrides and additions."`
}

// NamedSchema changes the attributes of every object that has a schema.
type NamedSchema struct {
	Ignores   []Text        `key:"ignores" doc:"Property paths to leave out, from the schema's object."`
	Overrides Map[Override] `key:"overrides" doc:"Property path, from the schema's object, to settings. A block's own override wins."`
	Keep      []Text        `key:"keep" doc:"Terraform paths, from the schema's object, of attributes that stay although the API has given them up."`
}

// Attributes renames, changes and adds attributes.
type Attributes struct {
	Aliases   Map[Text]     `key:"aliases" doc:"Parameter name to the property that it stands for, or to a new name."`
	Overrides Map[Override] `key:"overrides" doc:"Property path to settings."`
	Add       Map[Added]    `key:"add" doc:"Terraform name to an attribute that the spec lacks."`
	Keep      []Text        `key:"keep" doc:"Terraform paths of attributes that stay, deprecated, although the API has given them up."`
}

// Override changes an attribute that the spec gives.
type Override struct {
	Name  Text `key:"name" doc:"The Terraform name. A path such as zone.id nests the attribute, and one that starts with a dot lifts it."`
	Split Text `key:"split" doc:"Gives the request's shape an attribute of this name, beside the response's."`
	Settings
}

// Added is an attribute that the spec lacks.
type Added struct {
	Wire       Text       `key:"wire" doc:"Its JSON property, if any."`
	Attributes Map[Added] `key:"attributes" doc:"Makes it an object with these attributes."`
	Settings
}

// Settings are what the mapping can say about any attribute.
type Settings struct {
	RenamedFrom Text       `key:"renamed_from" doc:"The Terraform name in an earlier release, whose state is carried over."`
	Description Text       `key:"description" doc:"Text for users."`
	Deprecated  Text       `key:"deprecated" doc:"A warning for those who still set the attribute."`
	Type        Text       `key:"type" doc:"string, integer, number, bool, json, list(T), set(T) or map(T). On an array, list or set alone."`
	Mode        Text       `key:"mode" enum:"required,optional,computed" doc:"Who gives the value."`
	Sensitive   Flag       `key:"sensitive" doc:"Hidden in plans, logs and errors."`
	WriteOnly   Flag       `key:"write_only" doc:"Also offers NAME_wo and NAME_wo_version."`
	ReadAt      Text       `key:"read_at" doc:"Body path at which responses hold the value, from the enclosing object or, after a first dot, from the top."`
	Returned    Flag       `key:"returned" doc:"false: reads never return it, so state keeps it."`
	Send        Text       `key:"send" enum:"create,update,both,always,never" doc:"Which requests carry it. always includes partial updates that do not change it."`
	Replace     Flag       `key:"replace" doc:"Whether a change replaces the object."`
	Stable      Flag       `key:"stable" doc:"A computed value that updates leave alone."`
	ChangesWith []Text     `key:"changes_with" doc:"Property paths of the only arguments whose update changes a computed value."`
	Unset       JSON       `key:"unset" doc:"What the API has while the argument is unset. Plans show it and go back to it, and no create sends it."`
	Position    Flag       `key:"position" doc:"The integer is the object's index in a list, in which a write shifts the others."`
	Default     JSON       `key:"default" doc:"A value that the provider sends when the argument is unset."`
	Clear       JSON       `key:"clear" doc:"The properties that an update sends in place of the argument once it is removed. never refuses the removal at plan."`
	OneOf       []Text     `key:"one_of" doc:"The allowed values. [] allows any."`
	Min         Bound      `key:"min" doc:"The least value, or none."`
	Max         Bound      `key:"max" doc:"The greatest value, or none."`
	OnlyGrows   Flag       `key:"only_grows" doc:"A plan that would lower the number in place is an error."`
	MinLength   Length     `key:"min_length" doc:"The fewest characters or members, or none."`
	MaxLength   Length     `key:"max_length" doc:"The most characters or members, or none."`
	Pattern     Text       `key:"pattern" doc:"A regular expression that the value must match."`
	Block       Text       `key:"block" enum:"list,set,single,attribute" doc:"Users write the object, or each one of the array, as a block. This says how state holds it."`
	ZeroIsUnset Flag       `key:"zero_is_unset" doc:"An empty string, a zero or an empty collection is the same as no value."`
	Ordered     Flag       `key:"ordered" doc:"Another order of the list is drift."`
	Key         Text       `key:"key" doc:"The child that identifies an element of a list of objects."`
	Equivalent  [][]Text   `key:"equivalent" doc:"Groups of values that the API treats as one."`
	Implied     JSON       `key:"implied" doc:"Items of a JSON array whose presence makes no difference, since the API may add them."`
	Normalized  Flag       `key:"normalized" doc:"Accept whatever the API makes of a written value."`
	Trigger     Flag       `key:"trigger" doc:"A change runs an update, though no request carries the value."`
	Slashes     Flag       `key:"slashes" doc:"The value's slashes stay slashes where it fills a path parameter."`
	Reference   *Reference `key:"reference" doc:"Also takes the name of an object of another resource."`
	Example     JSON       `key:"example" doc:"A value for the docs' examples and for tfsmith verify."`
	Custom      Map[Text]  `key:"settings" doc:"Text values that only overlays read."`
}

// Reference lets users write another object's name in place of its id.
type Reference struct {
	Resource  Text `key:"resource,required" doc:"The resource referred to. It needs lookup."`
	IDPattern Text `key:"id_pattern" doc:"Matches ids. Default: a UUID."`
}
