title: Double
defines: {double: }
