package texdoc

// textMacros take signs from the typewriter font, which has them all as characters. The other
// fonts of OT1 lack them, and LaTeX would draw a rule or turn to a font that may not be installed.
const textMacros = `% Signs that not every font has.
\normalfont\frenchspacing
\protected\def\crabsign#1{{\usefont{OT1}{cmtt}{m}{n}\symbol{#1}}}%
\protected\def\${\symbol{36}}\protected\def\_{\crabsign{95}}%
\protected\def\{{\crabsign{123}}\protected\def\}{\crabsign{125}}%
\protected\def\textless{\crabsign{60}}\protected\def\textgreater{\crabsign{62}}%
\protected\def\textbackslash{\crabsign{92}}\protected\def\textbar{\crabsign{124}}%
\protected\def\textasciicircum{\crabsign{94}}\protected\def\textasciitilde{\crabsign{126}}%
\protected\def\textquotedbl{\crabsign{34}}\protected\def\textasciigrave{\crabsign{18}}%
`

const pictureMacros = `% crabfit shrinks what it holds to the width of the line and the height of the page.
\providecommand\crabtallest{.85\textheight}%
\ifdefined\crabbox\else\newsavebox\crabbox\fi
\def\crabfit{\leavevmode\setbox\crabbox\hbox\bgroup\ignorespaces}%
\def\endcrabfit{\unskip\egroup
  \ifdim\wd\crabbox>\linewidth \sbox\crabbox{\resizebox{\linewidth}{!}{\box\crabbox}}\fi
  \ifdim\dimexpr\ht\crabbox+\dp\crabbox>\crabtallest
    \sbox\crabbox{\resizebox*{!}{\crabtallest}{\box\crabbox}}\fi
  \box\crabbox}%
\tikzset{crab/.style={x=1pt,y=-1pt,line join=round,inner sep=0pt,outer sep=0pt,anchor=base,
  font=\sffamily\fontsize{8}{8}\selectfont},crab dashed/.style={dash pattern=on 4pt off 3pt}}%
`

// glyphMacros keep each outline in a box, whose copies cost TeX little time and memory.
// The box sets no colour, so it takes that of the text around it.
const glyphMacros = `% Characters that pdflatex cannot set, as outlines in thousandths of an em.
\def\crabglyphbox#1{\csname crab glyph \detokenize{#1}\endcsname}%
\def\crabnewglyph#1#2#3{\expandafter\newbox\csname crab glyph \detokenize{#1}\endcsname
  \setbox\crabglyphbox{#1}\hbox{\def\pgfsetcolor##1{}\tikz[x=.01pt,y=-.01pt,baseline=0pt]{%
    \useasboundingbox (0,-760) rectangle (#2,200);\fill #3;}}}%
\protected\def\crabglyph#1{\scalebox{\csname f@size\endcsname}{\scalebox{.1}{\copy\crabglyphbox{#1}}}}%
`

const blockMacros = `% Text and boards. They stay centred where the paper centres them.
\par\ifdim\gluestretch\leftskip=0pt \raggedright\fi
\parskip=.5\baselineskip \hyphenpenalty=10000
\def\crabtitle#1{{\LARGE\bfseries#1\par}\nobreak}%
\def\crabnote#1{{\footnotesize\leavevmode\color{crabMuted}#1\par}}%
\def\crabalert#1{{\bfseries\leavevmode\color{red!65!black}#1\par}}%
\def\crabheadline#1#2{{\large\bfseries\textcolor{#1}{\rule{.7em}{.7em}}~#2\par}\nobreak}%
\def\crabbadge#1#2#3{{\fboxsep=.2em\colorbox{#1}{\color{#2}\bfseries#3}}}%
\def\crabatmost#1#2{\ifdim#1>#2\dimexpr#2\relax\else\dimexpr#1\relax\fi}%
\def\crabfacts#1{\par\vskip\parskip\parskip=1pt \edef\crabindent{\the\crabatmost{#1}{.45\linewidth}}}%
\def\endcrabfacts{\par}%
\def\crabfact#1#2{\noindent\hangindent\crabindent
  \parbox[t]{\crabindent}{\raggedright\textcolor{crabMuted}{#1}\strut}#2\par}%
\def\crabboards{\par\clubpenalty=0 \widowpenalty=0 }\def\endcrabboards{\par}%
\def\crabcard#1{\minipage[t]{\crabatmost{#1}{\linewidth}}\centering\scriptsize\lineskip=3pt }%
\def\crabcaption#1{{\leftskip=3pt plus 1fil\rightskip=\leftskip\textcolor{crabMuted}{#1}\par}}%
\def\endcrabcard{\par\kern6pt\endminipage}%
`

const tableMacros = `% \crabtable{N}{W}{S} chooses type, no smaller than S, for a table that is N ems wide
% if its cells wrap, and else W. \crabwidth{N}{W} then gives a column its share of the line.
\def\crabtable#1#2#3{\par\small
  \ifdim#2em>\linewidth\footnotesize\fi \ifdim#1em>\linewidth\scriptsize\fi \ifdim#1em>\linewidth#3\fi
  \tabcolsep=.5em \def\arraystretch{1.2}%
  \ifdim#1em>\linewidth \def\crabshare{0}\else\ifdim#2em<\linewidth \def\crabshare{1}\else
    \pgfmathsetmacro\crabshare{(\the\linewidth-#1em)/(#2em-#1em+1pt)}\fi\fi}%
\def\endcrabtable{\par}%
\def\crabwidth#1#2{\dimexpr#1em+\crabshare\dimexpr#2em-#1em\relax\relax}%
\def\crableft{\raggedright\arraybackslash}\def\crabright{\raggedleft\arraybackslash}%
\def\crabcell#1{\raisebox{\dimexpr.6ex-.5\height}[\dimexpr.5\height+.6ex+2pt][\dimexpr.5\height-.6ex+2pt]{#1}}%
`
