global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Runtime.CompilerServices;
global using System.Text;
global using Internal;
global using static System.Runtime.CompilerServices.MethodImplOptions;

// No code here reads stack memory that it has not written.
[module: SkipLocalsInit]
