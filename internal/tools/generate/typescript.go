package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"reflect"
	"strings"

	"golang.org/x/tools/go/packages"
)

// typeScript collects the declarations of Go types as encoding/json writes them.
type typeScript struct {
	declared map[string]types.Type // by name
	text     strings.Builder
}

// typeScriptOf returns the types of the studio's messages and of its commands' arguments.
func typeScriptOf(studio string) (string, error) {
	// The portable build has the same messages, and needs no OpenCV.
	config := &packages.Config{Mode: packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo | packages.NeedImports | packages.NeedDeps, BuildFlags: []string{"-tags=portable"}}
	loaded, err := packages.Load(config, studio)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		return "", errors.Join(errors.New("the studio does not compile"), err)
	}
	ts := &typeScript{declared: map[string]types.Type{}}
	ts.text.WriteString("// Code generated from internal/studio by make generate. DO NOT EDIT.\n")
	for _, root := range []string{"message", "stageMessage"} {
		ts.typeOf(loaded[0].Types.Scope().Lookup(root).Type())
	}
	ts.declareCommands(loaded[0])
	return ts.text.String(), nil
}

// declareCommands goes by the table in the method commands.
func (ts *typeScript) declareCommands(studio *packages.Package) {
	var rows strings.Builder
	for _, file := range studio.Syntax {
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Name.Name == "commands" {
				for node := range ast.Preorder(method) {
					if row, ok := node.(*ast.KeyValueExpr); ok {
						name := strings.Trim(row.Key.(*ast.BasicLit).Value, `"`)
						fmt.Fprintf(&rows, "  %s: [%s];\n", name, ts.parameters(studio.TypesInfo.TypeOf(row.Value).(*types.Signature)))
					}
				}
			}
		}
	}
	fmt.Fprintf(&ts.text, "\nexport interface Commands {\n%s}\n", &rows)
}

// parameters leaves out those that the daemon fills in.
func (ts *typeScript) parameters(function *types.Signature) string {
	var sent []string
	for parameter := range function.Params().Variables() {
		if kind := parameter.Type().String(); kind != "context.Context" && !strings.HasSuffix(kind, ".Owner") {
			sent = append(sent, parameter.Name()+": "+ts.typeOf(parameter.Type()))
		}
	}
	return strings.Join(sent, ", ")
}

func (ts *typeScript) typeOf(t types.Type) string {
	switch t := t.(type) {
	case *types.Named:
		return ts.named(t)
	case *types.Pointer:
		return ts.typeOf(t.Elem()) + " | null"
	case *types.Array:
		return "Array<" + ts.typeOf(t.Elem()) + ">"
	case *types.Slice:
		return "Array<" + ts.typeOf(t.Elem()) + "> | null"
	case *types.Map:
		return "Record<" + ts.typeOf(t.Key()) + ", " + ts.typeOf(t.Elem()) + "> | null"
	case *types.Basic:
		if t.Info()&types.IsNumeric != 0 {
			return "number"
		}
		return map[types.BasicKind]string{types.Bool: "boolean", types.String: "string"}[t.Kind()]
	}
	log.Fatalf("%s has no type in TypeScript", t)
	return ""
}

// named declares a struct or a choice of texts, and spells any other type out.
func (ts *typeScript) named(t *types.Named) string {
	name := strings.TrimSuffix(strings.ToUpper(t.Obj().Name()[:1])+t.Obj().Name()[1:], "View")
	fields, isStruct := t.Underlying().(*types.Struct)
	texts := textsOf(t)
	switch {
	case name == "List" || name == "Table": // The studio never sends these as null.
		return strings.TrimSuffix(ts.typeOf(t.Underlying()), " | null")
	case !isStruct && texts == nil:
		return ts.typeOf(t.Underlying())
	case ts.declared[name] == t:
		return name
	case ts.declared[name] != nil:
		log.Fatalf("%s and %s would have the same name", t, ts.declared[name])
	}
	ts.declared[name] = t
	if isStruct {
		fmt.Fprintf(&ts.text, "\nexport interface %s {\n%s}\n", name, ts.fields(fields))
	} else {
		fmt.Fprintf(&ts.text, "\nexport type %s = %s;\n", name, strings.Join(texts, " | "))
	}
	return name
}

// textsOf returns the values of a string type's constants, in quotes.
func textsOf(t *types.Named) (texts []string) {
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Type() == t && t.Underlying() == types.Typ[types.String] {
			texts = append(texts, c.Val().ExactString())
		}
	}
	return texts
}

func (ts *typeScript) fields(s *types.Struct) (rows string) {
	for i := range s.NumFields() {
		field := s.Field(i)
		name, options, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ",")
		switch {
		case field.Embedded():
			rows += ts.fields(field.Type().Underlying().(*types.Struct))
		case !field.Exported() || name == "-":
		case options == "omitempty":
			rows += fmt.Sprintf("  %s?: %s;\n", name, strings.TrimSuffix(ts.typeOf(field.Type()), " | null"))
		default:
			rows += fmt.Sprintf("  %s: %s;\n", cmp.Or(name, field.Name()), ts.typeOf(field.Type()))
		}
	}
	return rows
}
