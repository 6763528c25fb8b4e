extends RefCounted
## Lists what a script can use of the addon, one member on each line.
## Names of arguments and hints for the inspector are left out, as no script depends on them.


static func classes() -> Array:
	var is_public := func(type: String) -> bool:
		return type.begins_with("Foothold") and not ClassDB.is_parent_class(type, "EditorPlugin")
	return Array(ClassDB.get_class_list()).filter(is_public)


static func lines() -> PackedStringArray:
	var found := PackedStringArray()
	for type: String in classes():
		var abstract := "" if ClassDB.can_instantiate(type) else " abstract"
		found.append("class %s extends %s%s" % [type, ClassDB.get_parent_class(type), abstract])
		for method: Dictionary in ClassDB.class_get_method_list(type, true):
			var kind := " static" if method.flags & METHOD_FLAG_STATIC else ""
			var parts := [type, method.name, _arguments(method), _type(method.return), kind]
			if not method.name.begins_with("_"):
				found.append("method %s.%s(%s) -> %s%s" % parts)
		for property: Dictionary in properties(type):
			var default := var_to_str(ClassDB.class_get_property_default_value(type, property.name))
			var stored := " = " + default if property.usage & PROPERTY_USAGE_STORAGE else ""
			found.append("property %s.%s: %s%s" % [type, property.name, _type(property), stored])
		for event: Dictionary in ClassDB.class_get_signal_list(type, true):
			found.append("signal %s.%s(%s)" % [type, event.name, _arguments(event)])
		for constant: String in ClassDB.class_get_integer_constant_list(type, true):
			var value := ClassDB.class_get_integer_constant(type, constant)
			found.append("constant %s.%s = %d" % [type, constant, value])
	return found


## The class's own, without the headings of groups.
static func properties(type: String) -> Array[Dictionary]:
	var is_value := func(property: Dictionary) -> bool: return property.type != TYPE_NIL
	return ClassDB.class_get_property_list(type, true).filter(is_value)


static func _arguments(method: Dictionary) -> String:
	var arguments: Array = method.args.map(_type)
	for index: int in range(-method.default_args.size(), 0):
		arguments[index] += " = " + var_to_str(method.default_args[index])
	return ", ".join(arguments)


static func _type(value: Dictionary) -> String:
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if value.type == TYPE_ARRAY and value.hint_string:
		return "Array[%s]" % value.hint_string
	return value["class_name"] if value.type == TYPE_OBJECT else type_string(value.type)
