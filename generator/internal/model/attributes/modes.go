package attributes

import (
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// settle gives an attribute its mode, from the messages that have it.
func (t *tree) settle(a *model.Attribute, m model.Member) {
	a.Mode = t.modeOf(a, m)
	if m.Create != nil {
		a.Send = decl.OnCreate
		if m.RequiredOnCreate && m.Create.Nullable {
			a.SendNull = decl.OnCreate
		}
	}
	if m.Update != nil {
		a.Send |= decl.OnUpdate
		if m.RequiredOnUpdate && a.Parent == t.Root {
			a.Send |= decl.OnEveryUpdate
		}
		if m.RequiredOnUpdate && m.Update.Nullable {
			a.SendNull |= decl.OnUpdate
		}
	}
	if t.Managed {
		t.settleChanges(a, m)
	}
}

func (t *tree) modeOf(a *model.Attribute, m model.Member) decl.Mode {
	parentNotCreated := a.Parent != t.Root && t.sendOf(a.Parent)&decl.OnCreate == 0
	inUpdateOnly := m.Create == nil && (m.Read == nil || parentNotCreated)
	switch {
	case m.Written() == nil:
		return decl.Computed
	case m.RequiredOnCreate || m.RequiredOnUpdate && inUpdateOnly:
		return decl.Required
	}
	return decl.Optional
}

// settleChanges says how a resource's attribute changes over the object's life.
func (t *tree) settleChanges(a *model.Attribute, m model.Member) {
	atRoot := a.Parent == t.Root
	a.Replace = a.Send == decl.OnCreate && (atRoot || t.sendOf(a.Parent)&decl.OnUpdate != 0)
	a.Nullable = m.Update != nil && m.Update.Nullable && m.Read != nil
	a.Unread = m.Read == nil && !IsUnread(a.Parent)
	repeatedByUpdate := m.Create == nil && m.Read != nil && a.Send != 0
	if repeatedByUpdate && (shape.ChangeStamp(a.Source) || shape.CreationStamp(a.Source)) {
		a.Mode, a.Send = decl.Computed, decl.OnUpdate|decl.OnEveryUpdate
	}
	if a.Mode == decl.Computed {
		a.Reissued = m.Read == nil && m.Reissue != nil
		a.Stable = atRoot && (shape.CreationStamp(a.Source) || shape.ID(a.Source))
	}
}

func (t *tree) sendOf(a *model.Attribute) decl.Send {
	for a.Source == "" && a.Parent != nil {
		a = a.Parent // an element is sent as its collection is
	}
	return a.Send
}
